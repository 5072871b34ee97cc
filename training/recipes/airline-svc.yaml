description: Sentiment of airline tweets, by a linear support vector classifier on TF-IDF.
architecture: tfidf
labels: sentiment
train: ["airline/train[:92%]"]
validation: ["airline/train[92%:]"]
test: [airline/test]
config: {classifier: linear-svc, words: 2}
grid: {C: [0.1, 0.25, 0.6], characters: [false, true]}
