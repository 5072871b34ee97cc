description: >-
  cnn-bert-upsampled, tri-trained on unlabelled Yelp sentences at a fixed threshold of 0.5. The
  members then miss most suggestions in reviews, and teach each other to miss them.
track: task-rules
architecture: pooling
base: google-bert/bert-base-uncased
config: {filter_widths: [2, 3, 4, 5], filters: 192, hidden_sizes: [324, 162]}
train: [task9_a/train]
validation: [task9_b/validation]
test: [task9_a/test, task9_b/test]
seeds: [1]
epochs: 2
learning_rate: 0.001
upsample: 3
unlabelled: [reviews_yelp/train]
tri_training_rounds: 4
