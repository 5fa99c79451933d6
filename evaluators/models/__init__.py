"""Language models behind one interface: servers, transformers and vLLM."""
