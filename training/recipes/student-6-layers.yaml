description: >-
  A student of six layers, for comparing sizes. It has the training of student-commercial.
architecture: multihead
heads: [sentiment, terms]
base: sentence-transformers/all-MiniLM-L6-v2
keep_layers: [0, 1, 2, 3, 4, 5]
config: {attention_probs_dropout_prob: 0.0, hidden_dropout_prob: 0.0}
train:
  - reviews/train
  - reviews_written/train
  - reviews_tagged/train
  - reviews_written_tagged/train
validation: [reviews/validation, reviews_tagged/validation]
test: [task9_a/test, task9_b/test, reviews/test, reviews_tagged/test, airline/test, rest14/test, lap14/test]
sentence_encoder: sentence-transformers/all-MiniLM-L6-v2
embedding_weight: 2
term_weight: 0.3
epochs: 1
batch_size: 48
learning_rate: 3.0e-4
head_learning_rate: 2.0e-3
max_length: 96
int8: true
