def test_twenty_greedy_tokens_equal_pytorchs(example):
    _, run = example
    assert run.returncode == 0, run.stderr
    assert "All 20 tokens equal PyTorch's." in run.stdout
