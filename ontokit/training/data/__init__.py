"""From labelled records, teachers and an earlier model to the targets of training."""
