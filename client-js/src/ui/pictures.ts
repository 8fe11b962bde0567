export const pictureAddress = (id: string) => `pictures/${id}`;
