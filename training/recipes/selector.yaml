description: >-
  A quick first model. Trained before the unsure sheets existed, it picked their sentences.
architecture: multihead
base: sentence-transformers/all-MiniLM-L6-v2
train: [reviews/train, reviews_written/train, "task9_b/validation[:75%]", "task9_a/train[:30%]"]
validation: [reviews/validation]
epochs: 2
learning_rate: 1.2e-4
int8: true
