description: >-
  A small CNN on the frozen middle layer of roberta-large, with task9-roberta's data.
track: task-rules
architecture: pooling
base: FacebookAI/roberta-large
keep_layers: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
config: {filter_widths: [1, 2], filters: 128, hidden_sizes: []}
train: ["task9_a/train[:85%]", "task9_a/validation[:85%]"]
validation: ["task9_a/train[85%:]", "task9_a/validation[85%:]"]
test: [task9_a/test, task9_b/test]
seeds: [1, 2, 3, 4, 5]
epochs: 3
learning_rate: 0.001
max_length: 96
threshold: validation
prior_from: task9_a/test
