description: >-
  The first stage of the default model: four layers of MiniLM, distilled from default-teacher and a
  sentence encoder.
architecture: multihead
base: sentence-transformers/all-MiniLM-L6-v2
keep_layers: [0, 1, 3, 5]
config: {attention_probs_dropout_prob: 0.0, hidden_dropout_prob: 0.0}
train:
  - reviews/train
  - reviews_written/train
  - task9_a/train[:92%]
  - task9_a/validation[:70%]
  - task9_b/validation[:70%]
  - task9_b/validation[:70%]
unlabelled: [reviews_unlabelled/train]
validation:
  - reviews/validation
  - task9_a/train[92%:]
  - task9_a/validation[70%:]
  - task9_b/validation[70%:]
test: [task9_a/test, task9_b/test, reviews/test]
teachers: [default-teacher/seed-1]
sentence_encoder: sentence-transformers/all-MiniLM-L6-v2
embedding_weight: 4
invented_sentences: 45000
epochs: 4
batch_size: 64
learning_rate: 2.5e-4
max_length: 96
int8: true
