description: >-
  MiniLM-L6 fine-tuned on Task 9 with both trial sets. It is the tuned peer's model in the speed benchmark.
base: sentence-transformers/all-MiniLM-L6-v2
train: [task9_a/train, "task9_a/validation[:80%]", "task9_b/validation[:80%]"]
validation: ["task9_a/validation[80%:]", "task9_b/validation[80%:]"]
test: [task9_a/test, task9_b/test]
epochs: 3
learning_rate: 8.0e-5
