"""Every sentence and worked sum. Sentences end in a full stop; sums do not."""
