description: A baseline for scenario-zh-bert. A feed-forward network on the mean of its characters' vectors.
labels: scenario
train: [cars/train]
validation: [cars/validation]
test: [cars/test]
architecture: pooling
config: {embedding_size: 100, hidden_sizes: [100]}
vectors: skip-gram
seeds: [1, 2, 3, 4, 5]
epochs: 5
learning_rate: 0.003
max_length: 32
freeze_word_embeddings: false
