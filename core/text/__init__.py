"""The words and sentences that people read and type. It knows nothing of a deal."""
