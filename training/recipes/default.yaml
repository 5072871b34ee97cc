description: >-
  The model that suggestmine bundles. One pass of a four-layer encoder gives a sentence's kind and
  sentiment, its aspects, opinions and usage scenarios, and an embedding for themes.
architecture: multihead
heads: [sentiment, terms, early]
base: sentence-transformers/all-MiniLM-L6-v2
start_from: default-tagging/seed-1
train:
  - reviews/train
  - reviews_written/train
  - reviews_tagged/train
  - reviews_written_tagged/train
  - reviews_written_situations/train
  - reviews_written_computers/train
  - reviews_written_tickets/train
  - reviews_written_tickets/train
  - task9_a/train[:92%]
  - task9_a/train[:92%]
  - task9_a/validation[:70%]
  - task9_a/validation[:70%]
  - task9_b/validation[:70%]
  - task9_b/validation[:70%]
  - task9_b/validation[:70%]
  - airline/train[:92%]
  - airline/train[:92%]
  - rest14/train[:90%]
  - rest14/train[:90%]
  - rest14/train[:90%]
  - lap14/train[:90%]
  - lap14/train[:90%]
  - lap14/train[:90%]
  - triplets_14res/train[:90%]
  - triplets_14lap/train
unlabelled: [reviews_unlabelled/train]
unlabelled_share: 0.25
contrasts: 6000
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
  contrasts: ""
  reviews_written_tickets: ""
  reviews_tagged: ""
  reviews_written_tagged: ""
  reviews_written_situations: ""
sentence_encoder: sentence-transformers/all-MiniLM-L6-v2
embedding_weight: 5
neighbour_weight: 0.7
sentiment_weight: 0.6
term_weight: 0.3
invented_sentences: 24000
invented_from: [reviews_written_tickets/train]
# Forum text has more suggestions than reviews have at their natural rates, so it weighs them less.
# On reviews, a student misses more than it invents.
suggestion_weights:
  task9_a: 0.7
  task9_b: 3
  reviews: 3
  reviews_written: 3
  reviews_tagged: 3
  reviews_written_tagged: 3
  reviews_unlabelled: 4
epochs: 1.5
batch_size: 48
learning_rate: 1.5e-4
head_learning_rate: 1.0e-3
max_length: 96
exit_below: 0.02
int8: true
