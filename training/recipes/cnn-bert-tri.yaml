description: >-
  cnn-bert-hotels, tri-trained on unlabelled Yelp sentences. B trial sets each member's threshold
  and decides when to stop.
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
unlabelled: [reviews_yelp/train]
tri_training_rounds: 6
