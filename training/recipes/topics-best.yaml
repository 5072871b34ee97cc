description: ABAE on word vectors from a pretrained sentence encoder, with more aspects. It sees no labels.
architecture: abae
vectors: encoder:sentence-transformers/all-MiniLM-L6-v2
config: {embedding_size: 384, aspects: 40}
train: [reviews_restaurants/train]
validation: [citysearch/validation]
test: [citysearch/test]
seeds: [1, 2, 3, 4, 5]
epochs: 1
batch_size: 256
learning_rate: 0.003
max_length: 48
