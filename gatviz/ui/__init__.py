"""The Streamlit side: shell, sidebar, state and components."""
