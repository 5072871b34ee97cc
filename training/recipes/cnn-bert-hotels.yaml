description: >-
  A CNN on frozen BERT features, with suggestions tripled, before tri-training. The original keeps
  the epoch that does best on B trial; this trains for one epoch and sets its threshold there.
track: task-rules
architecture: pooling
base: google-bert/bert-base-uncased
config: {filter_widths: [2, 3, 4, 5], filters: 192, hidden_sizes: [324, 162]}
train: [task9_a/train]
validation: [task9_b/validation]
test: [task9_b/test]
seeds: [1, 2, 3, 4, 5]
epochs: 1
batch_size: 64
learning_rate: 0.001
upsample: 3
threshold: validation
