export default ({ data }) => shelve(data);
