description: >-
  task9-roberta, trained for one more epoch on the batch of forum sentences that has no commas.
  The unlabelled text of A test has almost none either.
track: task-rules
base: FacebookAI/roberta-base
start_from: task9-roberta/seed-1
train: ["task9_plain/train[:85%]"]
validation: ["task9_a/train[85%:]", "task9_a/validation[85%:]"]
test: [task9_a/test, task9_b/test]
epochs: 1
learning_rate: 1.0e-5
max_length: 96
threshold: validation
prior_from: task9_a/test
