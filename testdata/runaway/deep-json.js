console.log('before');
JSON.parse('['.repeat(5e6) + ']'.repeat(5e6));
