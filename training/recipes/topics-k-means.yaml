description: A baseline for ABAE. A sentence goes to the nearest of 14 clusters of word2vec vectors.
architecture: k-means
vectors: skip-gram
config: {embedding_size: 200, aspects: 14}
train: [reviews_restaurants/train]
validation: [citysearch/validation]
test: [citysearch/test]
seeds: [1, 2, 3, 4, 5]
