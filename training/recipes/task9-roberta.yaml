description: >-
  RoBERTa on the forum sentences. The threshold suits the share of suggestions that is estimated
  from the unlabelled text of A test.
track: task-rules
base: FacebookAI/roberta-base
train: ["task9_a/train[:85%]", "task9_a/validation[:85%]"]
validation: ["task9_a/train[85%:]", "task9_a/validation[85%:]"]
test: [task9_a/test, task9_b/test]
epochs: 2
learning_rate: 3.0e-5
max_length: 96
threshold: validation
prior_from: task9_a/test
