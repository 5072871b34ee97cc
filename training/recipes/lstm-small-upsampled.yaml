description: >-
  lstm-small with each suggestion repeated three times.
track: task-rules
architecture: recurrent
vectors: skip-gram
config:
  cell: lstm
  embedding_size: 100
  hidden_size: 96
  num_hidden_layers: 1
  bidirectional: true
  max_pooling: true
  dropout: 0.4
train: ["task9_paper/train[:85%]"]
validation: ["task9_paper/train[85%:]"]
test: [task9_paper/test, task9_a/test, task9_b/test]
seeds: [1, 2, 3, 4, 5]
epochs: 6
learning_rate: 0.003
max_length: 96
upsample: 3
