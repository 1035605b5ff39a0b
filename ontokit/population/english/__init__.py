"""What new types know of English apart from any model: everyday words and sentences."""
