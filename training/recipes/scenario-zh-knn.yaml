description: A baseline for scenario-zh-bert. Nearest neighbours on TF-IDF of characters.
labels: scenario
train: [cars/train]
validation: [cars/validation]
test: [cars/test]
architecture: tfidf
config: {classifier: knn, metric: cosine, weights: distance}
grid: {n_neighbors: [5, 11, 25], words: [1, 2]}
