description: >-
  task9-roberta, trained further on the hotel and travel-forum sentences that task9-b-best is
  surest of. B trial only sets the threshold.
track: task-rules
base: FacebookAI/roberta-base
start_from: task9-roberta/seed-1
train: ["task9_a/train[:35%]"]
unlabelled: [reviews_travel/train, "reviews_hotels/train[:25%]"]
validation: [task9_b/validation]
test: [task9_b/test]
self_training_rounds: 1
first_ranking: [task9-b-best/seed-1, task9-b-best/seed-2]
epochs: 1
learning_rate: 3.0e-5
max_length: 96
threshold: validation
