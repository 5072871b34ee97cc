description: Sentiment of airline tweets, by a random forest on TF-IDF.
architecture: tfidf
labels: sentiment
train: ["airline/train[:92%]"]
validation: ["airline/train[92%:]"]
test: [airline/test]
config: {classifier: forest, n_estimators: 150}
grid: {class_weight: [null, balanced], min_samples_leaf: [1, 2]}
seeds: [1, 2, 3, 4, 5]
