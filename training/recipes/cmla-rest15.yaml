description: >-
  CMLA, coupled aspect and opinion attentions over a GRU. It tags aspect and opinion terms.
architecture: cmla
vectors: skip-gram
unlabelled: [reviews_restaurants/train]
config: {embedding_size: 200, dropout: 0.5}
train: ["rest15/train[:90%]"]
validation: ["rest15/train[90%:]"]
test: [rest15/test]
seeds: [1, 2, 3, 4, 5]
epochs: 8
learning_rate: 0.003
freeze_word_embeddings: false
