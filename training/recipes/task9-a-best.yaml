description: >-
  Two fine-tuned RoBERTas and two CNNs on roberta-large, averaged. The threshold suits the share of
  suggestions that is estimated from the unlabelled text of A test.
track: task-rules
architecture: ensemble
members:
  - task9-roberta/seed-1
  - task9-roberta-masked/seed-1
  - task9-cnn-plain/seed-1
  - task9-cnn-plain/seed-2
validation: ["task9_plain/train[85%:]"]
test: [task9_a/test]
threshold: validation
prior_from: task9_a/test
