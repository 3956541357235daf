"""Start with `streamlit run app.py`."""

if __name__ == "__main__":  # spawned workers import this file too
    from gatviz.ui.shell import run_app

    run_app()
