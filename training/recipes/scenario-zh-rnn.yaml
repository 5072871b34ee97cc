description: A baseline for scenario-zh-bert. A two-way RNN over characters.
labels: scenario
train: [cars/train]
validation: [cars/validation]
test: [cars/test]
architecture: recurrent
config: {cell: rnn, embedding_size: 100, hidden_size: 64, num_hidden_layers: 1, bidirectional: true, max_pooling: true}
vectors: skip-gram
seeds: [1, 2, 3, 4, 5]
epochs: 5
learning_rate: 0.003
max_length: 32
freeze_word_embeddings: false
