"""The network in torch, for training and for GPUs. It is imported only when it is needed."""
