description: >-
  task9-roberta, after masked-language training on forum, hotel and travel sentences.
track: task-rules
base: FacebookAI/roberta-base
train: ["task9_a/train[:85%]", "task9_a/validation[:85%]"]
validation: ["task9_a/train[85%:]", "task9_a/validation[85%:]"]
test: [task9_a/test, task9_b/test]
epochs: 2
learning_rate: 3.0e-5
max_length: 96
masked_text: ["task9_a/train[:85%]", "reviews_travel/train[:40%]", "reviews_hotels/train[:10%]"]
threshold: validation
prior_from: task9_a/test
