description: The teacher of the default model. It labels kind and sentiment.
architecture: multihead
base: FacebookAI/roberta-base
train:
  - reviews/train
  - reviews_written/train
  - task9_a/train[:92%]
  - task9_a/validation[:70%]
  - task9_b/validation[:70%]
  - task9_b/validation[:70%]
validation:
  - reviews/validation
  - task9_a/train[92%:]
  - task9_a/validation[70%:]
  - task9_b/validation[70%:]
test: [task9_a/test, task9_b/test, reviews/test]
config: {attention_probs_dropout_prob: 0.0}
epochs: 2
learning_rate: 3.5e-5
max_length: 96
