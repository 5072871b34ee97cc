description: Sentiment of airline tweets, by nearest neighbours on TF-IDF.
architecture: tfidf
labels: sentiment
train: ["airline/train[:92%]"]
validation: ["airline/train[92%:]"]
test: [airline/test]
config: {classifier: knn, metric: cosine, weights: distance}
grid: {n_neighbors: [10, 25, 60], words: [1, 2]}
