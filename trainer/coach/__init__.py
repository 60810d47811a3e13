"""Daily training for one person: what to practise, how hard, and how it has gone."""
