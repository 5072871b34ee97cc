description: default-reweighted, trained further with heads for terms and for an early exit.
architecture: multihead
heads: [sentiment, terms, early]
base: sentence-transformers/all-MiniLM-L6-v2
start_from: default-reweighted/seed-1
train:
  - reviews/train
  - reviews_written/train
  - reviews_tagged/train
  - reviews_written_tagged/train
  - reviews_written_situations/train
  - reviews_written_computers/train
  - task9_a/train[:92%]
  - task9_a/validation[:70%]
  - task9_b/validation[:70%]
  - task9_b/validation[:70%]
  - airline/train[:92%]
  - rest14/train[:90%]
  - rest14/train[:90%]
  - lap14/train[:90%]
  - lap14/train[:90%]
  - triplets_14res/train[:90%]
  - triplets_14lap/train
validation:
  - reviews/validation
  - reviews_tagged/validation
  - task9_a/train[92%:]
  - task9_a/validation[70%:]
  - task9_b/validation[70%:]
  - airline/train[92%:]
  - rest14/train[90%:]
  - lap14/train[90%:]
  - triplets_14res/train[90%:]
test:
  - task9_a/test
  - task9_b/test
  - reviews/test
  - reviews_tagged/test
  - airline/test
  - rest14/test
  - lap14/test
  - triplets_14res/test
# The earlier stage's answers keep what it learned from default-teacher.
teachers: [default-reweighted/seed-1]
specialists:
  airline: ""
  reviews_tagged: ""
  reviews_written_tagged: ""
  reviews_written_situations: ""
sentence_encoder: sentence-transformers/all-MiniLM-L6-v2
embedding_weight: 6
sentiment_weight: 0.6
term_weight: 0.3
invented_sentences: 8000
invented_from: [reviews_written_tagged/train]
# Forum text has more suggestions than reviews have at their natural rates, so it weighs them less.
# On reviews, a student misses more than it invents.
suggestion_weights: {task9_a: 0.5, task9_b: 2, reviews: 2, reviews_written: 2, reviews_tagged: 2, reviews_written_tagged: 2}
epochs: 3
batch_size: 48
learning_rate: 2.0e-4
head_learning_rate: 2.0e-3
max_length: 96
exit_below: 0.02
int8: true
