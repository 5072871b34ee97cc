description: >-
  An LSTM with the paper's settings, on word2vec (skip-gram) vectors trained on its training split.
  The paper gives no batch size.
track: task-rules
architecture: recurrent
vectors: skip-gram
config: {cell: lstm, embedding_size: 300, hidden_size: 1000, num_hidden_layers: 3, dropout: 0.3}
train: [task9_paper/train]
test: [task9_paper/test, task9_a/test, task9_b/test]
epochs: 10
batch_size: 64
learning_rate: 0.001
schedule: constant
weight_decay: 0
max_length: 1000
freeze_word_embeddings: false
