"""Plans a build of TensorFlow itself that holds only what an app's graphs need."""
