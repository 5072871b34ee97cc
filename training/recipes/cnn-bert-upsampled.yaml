description: >-
  A CNN on frozen BERT features, with suggestions tripled.
track: task-rules
architecture: pooling
base: google-bert/bert-base-uncased
config: {filter_widths: [2, 3, 4, 5], filters: 192, hidden_sizes: [324, 162]}
train: [task9_a/train]
validation: [task9_a/validation, task9_b/validation]
test: [task9_a/test, task9_b/test]
seeds: [1, 2, 3, 4, 5]
epochs: 2
learning_rate: 0.001
upsample: 3
