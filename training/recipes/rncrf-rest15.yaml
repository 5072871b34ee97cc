description: >-
  RNCRF, a recursive network over the dependency tree under a CRF. It tags aspect and opinion terms.
architecture: rncrf
vectors: encoder:sentence-transformers/all-MiniLM-L6-v2
config: {embedding_size: 384, dropout: 0.5}
train: ["rest15/train[:90%]"]
validation: ["rest15/train[90%:]"]
test: [rest15/test]
seeds: [1, 2, 3, 4, 5]
epochs: 6
learning_rate: 0.003
freeze_word_embeddings: false
