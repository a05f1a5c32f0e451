"""The windows. Widgets show the state and call actions; they hold no rule."""
