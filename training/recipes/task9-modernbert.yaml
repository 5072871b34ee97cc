description: >-
  task9-roberta's data and settings on ModernBERT, whose pretraining had technical text.
track: task-rules
base: answerdotai/ModernBERT-base
train: ["task9_a/train[:85%]", "task9_a/validation[:85%]"]
validation: ["task9_a/train[85%:]", "task9_a/validation[85%:]"]
test: [task9_a/test, task9_b/test]
epochs: 2
learning_rate: 5.0e-5
max_length: 96
threshold: validation
prior_from: task9_a/test
