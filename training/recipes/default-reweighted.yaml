description: default-distilled after one more short epoch that corrects the class priors.
architecture: multihead
base: sentence-transformers/all-MiniLM-L6-v2
start_from: default-distilled/seed-1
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
unlabelled_share: 0.12
# The forum sets are 26% suggestions, and reviews/validation, at natural rates, is 11%. A weight of
# 0.35 gives forum text those natural odds. On reviews, the first stage misses more than it invents.
suggestion_weights: {task9_a: 0.35, task9_b: 2, reviews: 2, reviews_written: 2, reviews_unlabelled: 2}
epochs: 1
batch_size: 64
learning_rate: 1.0e-4
max_length: 96
int8: true
