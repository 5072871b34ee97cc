description: >-
  task9-b-best with more hotel text, of which a smaller share counts as suggestions.
track: task-rules
architecture: pooling
base: FacebookAI/roberta-large
keep_layers: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
config: {filter_widths: [1, 2], filters: 128, hidden_sizes: []}
train: [task9_a/train]
unlabelled: [reviews_travel/train, "reviews_hotels/train[:60%]"]
validation: [task9_b/validation]
test: [task9_b/test]
self_training_rounds: 3
self_training_shares: [0.08, 0.5]
first_ranking: [task9-roberta/seed-1]
seeds: [1, 2, 3, 4, 5]
epochs: 2
learning_rate: 0.001
max_length: 96
threshold: validation
