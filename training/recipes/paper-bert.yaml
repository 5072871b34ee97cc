description: >-
  BERT on the paper's 70/30 split. The paper's 24 layers with 20 heads of a 768-wide model cannot
  exist, since 20 does not divide 768, so this is bert-base with its usual fine-tuning settings.
track: task-rules
base: google-bert/bert-base-uncased
train: [task9_paper/train]
test: [task9_paper/test, task9_a/test, task9_b/test]
seeds: [1, 2, 3, 4, 5]
epochs: 2
learning_rate: 4.0e-5
