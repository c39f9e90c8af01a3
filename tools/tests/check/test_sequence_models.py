"""Sequence models, checked as a user would: a folder of models, and no suite."""

from click.testing import CliRunner

from tftrim.check.worker import Worker
from tftrim.cli import main


def save_models(folder):
    import keras
    from keras import layers

    keras.utils.set_random_seed(1)
    tokens = keras.Input((None,), dtype="int32", batch_size=1, name="tokens")
    x = layers.Embedding(50, 16, embeddings_initializer="he_normal")(tokens)
    x = layers.LayerNormalization()(x + layers.MultiHeadAttention(2, 8)(x, x))
    x = layers.LayerNormalization()(x + layers.Dense(16)(layers.Dense(32, activation="gelu")(x)))
    keras.Model(tokens, x).save(folder / "encoder.keras")

    frames = keras.Input((7, 5), batch_size=1, name="frames")
    keras.Model(frames, layers.Dense(3)(layers.LSTM(12)(frames))).save(folder / "lstm.keras")


def test_a_transformer_of_any_length_and_an_lstm_match_their_originals(tmp_path):
    with Worker() as worker:
        worker.call(save_models, tmp_path)
    outcome = CliRunner().invoke(main, ["check", str(tmp_path)])
    assert outcome.exit_code == 0, outcome.output
    assert outcome.output.count("against the original graph") == 2
    assert "flagged" not in outcome.output
