description: >-
  ABAE as published: frozen 200-d word2vec, 14 aspects and 20 negatives. Yelp reviews stand in for its corpus.
architecture: abae
vectors: skip-gram
config: {embedding_size: 200, aspects: 14, negatives: 20}
train: [reviews_restaurants/train]
validation: [citysearch/validation]
test: [citysearch/test]
seeds: [1, 2, 3, 4, 5]
epochs: 2
batch_size: 256
learning_rate: 0.003
max_length: 48
