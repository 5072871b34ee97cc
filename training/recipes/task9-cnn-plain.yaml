description: >-
  task9-cnn, with three times the weight on the batch of forum sentences that has no commas.
  The unlabelled text of A test has almost none either.
track: task-rules
architecture: pooling
base: FacebookAI/roberta-large
keep_layers: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
config: {filter_widths: [1, 2], filters: 128, hidden_sizes: []}
train:
  - task9_a/train[:85%]
  - task9_a/validation[:85%]
  - task9_plain/train[:85%]
  - task9_plain/train[:85%]
validation: ["task9_a/train[85%:]", "task9_a/validation[85%:]"]
test: [task9_a/test, task9_b/test]
seeds: [1, 2, 3, 4, 5]
epochs: 2
learning_rate: 0.001
max_length: 96
threshold: validation
prior_from: task9_a/test
