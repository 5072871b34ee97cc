description: >-
  An averaging network on GloVe vectors trained on the training split, with suggestions tripled.
track: task-rules
architecture: pooling
vectors: glove
config: {embedding_size: 300, hidden_sizes: [300, 150, 75]}
train: [task9_a/train]
validation: [task9_a/validation, task9_b/validation]
test: [task9_a/test, task9_b/test]
seeds: [1, 2, 3, 4, 5]
epochs: 3
learning_rate: 0.001
upsample: 3
freeze_word_embeddings: false
