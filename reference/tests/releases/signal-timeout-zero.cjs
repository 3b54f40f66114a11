try {
  AbortSignal.timeout(0);
  console.log('taken');
} catch (error) {
  console.log(error.code);
}
