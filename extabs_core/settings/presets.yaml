demo:
  split: {validation_share: 0.2, test_share: 0.15}
  extractor:
    kind: encoder
    max_tokens: 256
    trees: {rounds: 100, shortlist: 30}
    training: {learning_rate: 1.0e-4, checkpoint_steps: 25, frozen_layers: 1}
  back_translation:
    to_german: google-t5/t5-small
    to_english: google/flan-t5-base
    augment_papers: 4
  abstractor:
    kind: bart
    title: false
    source_tokens: 384
    # So few papers cannot teach BART to write. A higher rate only costs it its skill at copying.
    training: {epochs: 0.8, batch_size: 4, learning_rate: 1.2e-5, checkpoint_steps: 10, frozen_layers: 3}
  generation: {beams: 1, drafts: 2}
  promotion: {min_papers: 5, confidence: 0.6}
  citations: &small-encoder
    encoder: {model: sentence-transformers/all-MiniLM-L6-v2}
    # The GRU needs far more papers than a CPU can encode.
    predictor: tf-idf+cited-years

fast: {}

cpu:
  extractor:
    kind: encoder
    max_tokens: 256
    trees: {shortlist: 32}
    training: {batch_size: 16, learning_rate: 2.0e-4, checkpoint_steps: 200, frozen_layers: 1}
  abstractor:
    kind: bart
    source_tokens: 416
    target_tokens: 288
    training: {batch_size: 4, learning_rate: 5.0e-5, checkpoint_steps: 120, frozen_layers: 3}
  generation: {beams: 1, drafts: 6, min_share: 0.6}
  citations: *small-encoder

gpu:
  split: {validation_share: 0.03, test_share: 0.03}
  extractor:
    kind: encoder
    model: FacebookAI/roberta-base
    trees: {max_papers: 10000, rounds: 600}
    training: {batch_size: 64, checkpoint_steps: 2000}
  abstractor:
    kind: bart
    model: facebook/bart-large-cnn
    source_tokens: 1024
    training: {epochs: 3, batch_size: 32, learning_rate: 3.0e-5, checkpoint_steps: 2000}
  generation: {beams: 4, drafts: 6, min_share: 0.6}

paper:
  clean:
    text: {form: marked}
    min_words: 500
    max_words: 20000
    min_abstract_words: 30
    max_abstract_words: 500
  split: {validation_share: 0.05, test_share: 0.05}
  label: {count_markers: true}
  extractor:
    kind: pair
    model: google-bert/bert-base-uncased
    training: {batch_size: 24, learning_rate: 1.0e-5, checkpoint_steps: 10000, attention_dropout: true}
  abstractor:
    kind: bart
    condition: introduction+extract+conclusion
    title: false
    fill_window: false
    source_tokens: 1024
    training: {epochs: 3, batch_size: 24, learning_rate: 3.0e-5, attention_dropout: true}
  generation: {beams: 4, edit: false}
  evaluation: {count_markers: true, oracle: best-match}
