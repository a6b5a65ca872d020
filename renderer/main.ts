document.body.append(document.createElement('canvas'));
