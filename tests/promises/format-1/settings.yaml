extractor: {kind: encoder, model: bert, max_tokens: 128, trees: {rounds: 5}}
abstractor: {kind: bart, model: bart, source_tokens: 64, target_tokens: 16}
split: {validation_share: 0.4, test_share: 0.1}
promotion: {min_papers: 3}
citations: {encoder: {model: bert, tokens: 64}, gru: {size: 4, max_epochs: 1}, seeds: 1}
