ML_PER_INSTANCE float mlInstance;
out float mlPickedInstance;

void mlPrepareOutput() {
  mlPickedInstance = mlInstance;
}
