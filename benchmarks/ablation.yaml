# The ablation at a size for two cores: extabs study ablation SOURCE --config benchmarks/ablation.yaml
preset: cpu
split: {max_train: 80, max_validation: 20, max_test: 50}
extractor:
  candidates: 3
  training: {learning_rate: 5.0e-5, frozen_layers: 6}
abstractor:
  source_tokens: 768 # Room for a whole extract beside the introduction and the conclusion.
  training: {batch_size: 2}
back_translation:
  to_german: google-t5/t5-small
  to_english: google/flan-t5-base
