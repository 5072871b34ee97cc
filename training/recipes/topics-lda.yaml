description: A baseline for ABAE. Latent Dirichlet allocation with 14 topics, on single sentences.
architecture: lda
config: {aspects: 14}
train: [reviews_restaurants/train]
validation: [citysearch/validation]
test: [citysearch/test]
seeds: [1, 2, 3, 4, 5]
epochs: 1
