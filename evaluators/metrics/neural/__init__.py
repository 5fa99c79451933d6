"""BERTScore and BARTScore. Callers use `scorer`, which imports no model library until it must."""
